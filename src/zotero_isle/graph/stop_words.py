"""Function words by language, most common library language first."""

_LISTS = {
    "en": """a about above across after again against all almost along also although always am among
        an and another any are around as at be because been before being below between beyond both
        but by can cannot could did do does doing done down due during each either etc even ever few
        for from further had has have having he her here hers him his how however i if in into is it
        its itself just less many may me might more most much must my neither no nor not of off
        often on once one only onto or other others our ours out over own per rather same several
        shall she should since so some still such than that the their them themselves then there
        thereby therefore these they this those though through throughout thus to too toward towards
        under until up upon use used uses using versus very via vs was we well were what when where
        whereas whether which while who whom whose why will with within without would yet you
        your""",
    "de": """aber alle allem allen aller als also am an andere anderen auch auf aus bei beim bereits
        bis da dabei daher damit dann das dass dem den denn der deren des dessen die dies diese
        diesem diesen dieser dieses doch durch ein eine einem einen einer eines er es etwa für gegen
        haben hat hatte hier ich ihr ihre ihrem ihren ihrer im in ins ist jedoch kann kein keine
        können man mehr mit muss nach nicht noch nun nur ob oder ohne schon sehr sein seine seinem
        seinen seiner seit sich sie sind so soll sondern sowie sowohl über um und uns unter vom von
        vor während war waren was welche wenn werden wie wir wird wo wurde wurden zu zum zur
        zwischen""",
    "fr": """à afin ainsi après au aussi autre autres aux avant avec ce ces cet cette chez comme
        comment contre dans de depuis des dont du elle elles en entre est et été être il ils je la
        le les leur leurs lors mais même ne nos notre nous on ont ou où par pas peut plus pour qu
        que quel quelle quelques qui sa sans se selon ses si son sont sous sur tous tout très un une
        vers""",
    "es": """a al ante aunque cada como con contra cual cuando de del desde donde durante el ella
        ellos en entre es esa ese esta estas este esto estos fue ha hacia han hasta la las le les lo
        los más muy ni no nos otra otras otro otros para pero por porque que se según ser si sido
        sin sobre son su sus también tanto tras un una unas unos ya""",
    "it": """a agli ai al alla alle anche che ci come con cui da dal dalla degli dei del dell della
        delle di dopo e ed è essere fra gli ha hanno il in la le lo loro ma negli nei nel nell nella
        nelle non per più questa queste questi questo se si sono su sua sui sul sulla suo tra un una
        uno verso""",
    "pt": """a ao aos as até com como da das de do dos e em entre era essa esse esta este foi foram
        mais mas na nas não no nos o os ou para pela pelas pelo pelos por que são se sem ser seu
        seus sobre sua suas também um uma""",
    "nl": """aan als bij dan dat de deze die dit door een en er geen haar hebben heeft het hij hoe
        hun in is kan maar meer met naar niet nog of om onder ook op over te tegen ten ter tot
        tussen uit van voor waren was wat we werd wij worden wordt ze zich zij zijn""",
    "scandinavian": """af at att av blev de den denna denne der det dette efter eller en er et ett
        etter for fra från för har hos i ikke inte kan med mellan mellem mellom men mot och og om på
        sig sin som til till under var ved vi vid är""",
    "pl": """ale oraz bez być czy dla do i ich jak jako jego jej jest która które który lub między
        na nad nie o od po pod przez przy są się także tego ten to tym w we wobec z za ze że""",
    "tr": """ama ancak arasında bir bu çok da daha de en gibi göre her için ile ise kadar ki ne olan
        olarak sonra şu üzerine ve veya ya""",
    "ru": """а без был была были было в во все для до его ее если же за и из или их к как ко когда
        которые который ли между на над не но о об от по под после при с со так также то у через что
        это этого этой як і й та від що""",
    "el": """από για δεν είναι ένα η και κατά με μια να ο οι που σε στα στη στην στις στο στον τα
        την της τις το τον του τους των ως""",
    "ar": """أن أو أي إلى إن التي الذي الذين إلا إذا أنه أنها أما بعد بعض به بها بين تلك تم ثم حتى
        حول حيث خلال دون ذلك ضمن عبر على عليه عليها عن عند غير فقد في فيه فيها قبل قد كان كانت كل
        كما لا لدى لم له لها ما مثل مع من منذ منها نحو هذا هذه هل هو هي وفي وقد ولا وما ومن وهو وهي
        وعلى والتي وذلك""",
    "fa": """از است این آن با برای به بر تا در را شده که می های ها هم یک""",
    "he": """או אל אם את בין גם הוא היא זה זו כי כל לא מן עד על עם של""",
    "hi": """और इस एक का कि की के को तथा था ने पर भी में यह से है हैं""",
}
STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}

# Chinese has no spaces, so its commonest particles stand in for them.
HAN_PARTICLES = "的与與及和之了"
